# What the commands do in a project.
include_guard(GLOBAL)
_gencode_include(output why_not header)
_gencode_include(host job)
_gencode_include(request variables)
_gencode_include(project configure scope watch overrides targets cache inputs selection)
_gencode_include(project stray_flags built_images)
_gencode_include(project kernels kernel_table groups device_link narrowed verify_plan finish)
_gencode_include(project before_cuda select)
