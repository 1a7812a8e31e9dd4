# Written for the vectoriser, which needs leave to compute both sides of a choice.
$(BUILD)/sim/surface/coast_block.o: TUNING = -O3 -fno-trapping-math

COAST_VECTORS := $(BUILD)/tests/sim/coast/tool_coast_vectors
$(COAST_VECTORS): $(COAST_VECTORS).o $(BUILD)/libsupport.a $(BUILD)/liboceand.a
	@$(TEST_LINK)

tests/sim/coast/coast_port.test.js.script: $(COAST_VECTORS)
