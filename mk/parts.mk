# Lists every `const Part NAME_part` of server/routes in parts[], so that adding one takes one file.
$(BUILD)/parts.o: $(wildcard server/routes/*.c) server/routes
	@mkdir -p $(@D)
	@names=$$(sed -n 's/^const Part \([a-z_0-9]*_part\) =.*/\1/p' $(sort $(filter %.c,$^))); \
	{ echo '#include "server/service.h"'; printf 'extern const Part %s;\n' $$names; \
	  echo 'const Part *const parts[] = {'; printf '&%s,\n' $$names; echo '0};'; } | \
	    $(CC) $(C_OPTIONS) -x c -c -o $@ -

$(BUILD)/liboceand.a: $(BUILD)/parts.o
