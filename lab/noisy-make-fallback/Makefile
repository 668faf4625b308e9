app: main.c
	@$(CC) -mno-such-cpu $< -o $@ || echo "falling back on portable code"
	$(CC) $< -o $@
