fill.o: fill.cu
	nvcc -c $< -o $@
