FUZZED += $(addprefix judge/intake/,archive.c bundle.c names.c roles.c tree.c)
FUZZED += $(wildcard judge/intake/author*.c judge/intake/mail*.c)
