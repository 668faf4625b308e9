scale.o: scale.cu
	nvcc -c $< -o $@
