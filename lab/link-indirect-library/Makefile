app: main.c libouter.so
	$(CC) $< -o $@ -L. -Wl,-rpath,. -Wl,--no-as-needed -louter
libouter.so: libinner.so
	$(CC) -shared -o $@ -L. -Wl,-rpath,. -Wl,--no-as-needed -linner
libinner.so: inner.c
	$(CC) -shared -fPIC $< -o $@
