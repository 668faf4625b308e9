app: main.c
	source ./flags.sh && $(CC) $$FLAGS $< -o $@
