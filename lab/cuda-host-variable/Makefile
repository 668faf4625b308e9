blur.o: blur.cu
	nvcc -c $< -o $@
