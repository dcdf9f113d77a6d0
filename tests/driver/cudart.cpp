// A stand-in for the AArch64 CUDA runtime: enough for a program to link and start.
extern "C" {
void *__cudaRegisterFatBinary() { return nullptr; }
void __cudaRegisterFatBinaryEnd() {}
void __cudaUnregisterFatBinary() {}
void __cudaRegisterFunction() {}
void __cudaRegisterVar() {}
void __cudaInitModule() {}
int __cudaPushCallConfiguration() { return 1; }
int __cudaPopCallConfiguration() { return 1; }
int __cudaGetKernel() { return 1; }
int __cudaLaunchKernel() { return 1; }
int cudaLaunchKernel() { return 1; }
int cudaGetDeviceCount() { return 1; }
int cudaGetDeviceProperties() { return 1; }
int cudaGetDeviceProperties_v2() { return 1; }
}
