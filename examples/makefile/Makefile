# make GPUS="thor h100"
GPUS ?= all-major
NVCC ?= $(or $(CUDACXX),nvcc)

# The assignment stops the recipe if the request is refused; $(shell ...) would hide that.
app: ../basic/main.cu
	flags=$$(gencode flags $(GPUS) --compiler "$(NVCC)") && "$(NVCC)" $$flags $< -o $@
