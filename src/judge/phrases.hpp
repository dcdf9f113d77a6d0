// Words for verdicts that every command uses.
#pragma once

#include "judge/verdict.hpp"

namespace gencode {

// "was built for GPUs of capability 7.5 to 9.0", or "has no code for this GPU in 2 of its 7
// kernels", for a <verdict> that is none or partial for want of code.
std::string describe_lack(const Facts &facts, const Binary &binary, const Verdict &verdict,
                          const Gpu &gpu);

// "2 of its 7 kernels do nothing on this GPU (hollow: a, b)", and what one of them says.
std::string describe_hollow(const Verdict &verdict);

// What would make them real on <gpu>, as a phrase.
std::string cure_for_hollow(const Facts &facts, const Hollow &hollow, const Gpu &gpu);

// Whether the suffix a may be that cure.
bool lacks_suffix(const Facts &facts, const Hollow &hollow, const Gpu &gpu);

// "driver 580", or "a driver for CUDA 13.0" where its number is not known.
std::string driver_phrase(const Facts &facts, Version driver);

// "k() is empty" for each selected kernel that is not real.
Words describe_selected(const Verdict &verdict);

// "libzstd is missing", with the package to install, for each library that <binary> needed.
Words describe_missing_codecs(const Binary &binary);

} // namespace gencode
