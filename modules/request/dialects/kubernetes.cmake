# nvidia.com/gpu.product=NVIDIA-A100-SXM4-40GB, and the labels of the clouds for the GPU or the
# machine. A node's other labels are left out.
function(_gencode_dialect_kubernetes out text)
  set(names "gpu\\.product|gke-accelerator|accelerator|instance-type|instance-gpu-name")
  set(label "[\"']?[-a-z0-9.]+\\.(com|io|aws)/")
  set(value "[\"']? ?[=:] ?[\"']?([^, \"'\n]*)[\"']?")
  string(REGEX REPLACE "${label}(${names})${value}" "\n\\3\n" text "${text}")
  string(REGEX REPLACE "${label}[-a-zA-Z0-9_.]+${value}" "" text "${text}")
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()
