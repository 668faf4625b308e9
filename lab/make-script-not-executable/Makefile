version.h:
	./version.sh > $@.new && mv $@.new $@
