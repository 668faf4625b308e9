# This build fails on purpose: it calls zlib, but does not link it.
checksum: checksum.o
	$(CC) -o $@ $^ $(LDLIBS)
