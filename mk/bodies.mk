# The passes over a hull's corners are written for the vectoriser.
$(BUILD)/sim/bodies/corners.o: TUNING = -O3 -fno-trapping-math
