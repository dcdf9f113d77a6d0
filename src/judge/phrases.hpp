// Words for verdicts that every command uses.
#pragma once

#include "judge/verdict.hpp"

namespace gencode {

// "2 of 7 kernels are hollow in 90-real (a, b); real in 90a-real", and what one of them says.
std::string describe_hollow(const Hollow &hollow, Size all);

// What would make them real on <gpu>, as a phrase.
std::string cure_for_hollow(const Facts &facts, const Hollow &hollow, const Gpu &gpu);

// Whether the suffix a may be that cure.
bool lacks_suffix(const Facts &facts, const Hollow &hollow, const Gpu &gpu);

// "k() is empty" for each selected kernel that is not real.
Words describe_selected(const Verdict &verdict);

// "libzstd is missing", with the package to install, for each library that <binary> needed.
Words describe_missing_codecs(const Binary &binary);

} // namespace gencode
