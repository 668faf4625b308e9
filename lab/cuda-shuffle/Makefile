reduce.o: reduce.cu
	nvcc -c $< -o $@
