error_norm.o: error_norm.cu
	nvcc -Xptxas -v -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90 -c $< -o $@
