scale.o: scale.cu
	nvcc -arch=compute_120 -c $< -o $@
