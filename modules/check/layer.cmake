# Judging binaries.
include_guard(GLOBAL)
_gencode_include(model binaries verdicts)
_gencode_include(host build reader)
_gencode_include(check packs inputs exact sizes report sources verify built)
