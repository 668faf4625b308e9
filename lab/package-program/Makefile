words.c: words.gperf
	gperf --output-file=$@ $<
