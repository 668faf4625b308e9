unique.o: unique.cu
	nvcc -c $< -o $@
