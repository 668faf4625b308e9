copy.o: copy.cu
	nvcc -arch=sm_75 -c $< -o $@
