FUZZED += $(addprefix judge/intake/,archive.c bundle.c names.c roles.c tree.c)
