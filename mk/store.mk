MODULES += libpq
