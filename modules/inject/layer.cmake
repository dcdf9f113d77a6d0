# Selecting for a project that does not know Gencode.
_gencode_include(plan forced)
_gencode_include(resolve judged_gpus)
_gencode_include(inject injection known hints exact force audit findcuda children last_step start)
