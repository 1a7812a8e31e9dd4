# The row filter is written for the vectoriser.
$(BUILD)/api/png_write.o: TUNING = -O3
