sample.o: sample.cu
	nvcc -c $< -o $@
