MODULES += libtiff-4 assimp
# These two ship no pkg-config file.
LIBRARIES += -lgeotiff -lmeshoptimizer
