# What makes play the same on every system: musl's mathematics, and a Lua that calls it.
#
# Lua's own code works out `^`, compares strings and spells numbers, by calling the C library. So the system's static
# Lua is linked in, unchanged but for the names of those calls. A port gets the same from players/recipes.sh.

PORTABLE_FUNCTIONS := sin cos tan asin acos atan atan2 exp log log2 log10 pow
LUA_CALLS := $(foreach name,$(PORTABLE_FUNCTIONS) snprintf __snprintf_chk stdin stdout stderr,$(name)=portable_$(name)) \
	strcoll=strcmp
# ThreadSanitizer misses the fortified longjmp, and would then overrun its own record of the stack as coroutines yield.
LUA_CALLS += $(if $(filter thread,$(VARIANT)),__longjmp_chk=longjmp)
OBJCOPY ?= objcopy
LUA_ARCHIVE ?= $(firstword $(wildcard $(patsubst -l%,$(shell $(PKG_CONFIG) --variable=libdir $(LUA))/lib%.a, \
	$(firstword $(shell $(PKG_CONFIG) --libs-only-l $(LUA))))))
MUSL_ARCHIVE ?= $(firstword $(wildcard $(patsubst %,/usr/%/libc.a, \
	lib/$(shell uname -m)-linux-musl lib/musl/lib $(shell uname -m)-linux-musl/lib64)))

$(BUILD)/portable/musl.o: packaging/portable.mk
	@mkdir -p $(@D)
	$(LD) -r $(PORTABLE_FUNCTIONS:%=-u %) -o $@ $(or $(MUSL_ARCHIVE),$(error install musl, or set MUSL_ARCHIVE to its libc.a))
	$(OBJCOPY) $(foreach name,$(PORTABLE_FUNCTIONS),--redefine-sym $(name)=portable_$(name) -G portable_$(name)) $@

$(BUILD)/portable/lua.a: packaging/portable.mk $(BUILD)/portable/musl.o
	$(OBJCOPY) $(LUA_CALLS:%=--redefine-sym %) \
		$(or $(LUA_ARCHIVE),$(error install Lua 5.4's static library, or set LUA_ARCHIVE to it)) $@
	$(AR) rs $@ $(BUILD)/portable/musl.o
