scale.o: scale.cu
	nvcc -gencode arch=compute_61,code=sm_61 -gencode arch=compute_86,code=sm_86 -c $< -o $@
