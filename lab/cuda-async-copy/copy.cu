__global__ void commit() { asm volatile("cp.async.commit_group;"); }
