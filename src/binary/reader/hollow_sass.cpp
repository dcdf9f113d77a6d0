#include "binary/reader/hollow_sass.hpp"

#include "binary/reader/limits.hpp"

#include <unordered_map>

namespace gencode {
namespace {

constexpr Size format_with_payload = 4;
constexpr Size attribute_parameter_bank = 0x0A;
constexpr Size attribute_externs = 0x0F;
constexpr Size attribute_parameter_size = 0x19;
constexpr Size attribute_exits = 0x1C;
constexpr Size attribute_registers = 0x2F;

constexpr Size most_registers_of_trap = 4;
// The compiler removes what has no effect, so longer code than this is not worth reading.
constexpr Size longest_silent_code = 0x400;
constexpr Size longest_hollow_code = 0x4000;
constexpr Size longest_old_message_code = 0x200;
constexpr Size opcode_ldcu = 0x7AC;
constexpr Size opcode_unconditional_trap = 0x795C;

// What the records say of one kernel.
struct Traits {
  bool has_records = false;
  Size parameters_start = 0;
  Size parameter_bytes = 0;
  Size exits = 0;
  Size last_exit = 0;
  Size registers = ~Size{0};
  bool prints = false;
  bool asserts = false;
  bool calls_others = false;

  [[nodiscard]] bool reports() const { return prints || asserts; }
};

// Where the EXIT of an empty kernel is.
Size first_possible_exit(int arch) {
  if (arch < 70) {
    return 0x30;
  }
  if (arch == 87) {
    return 0x150;
  }
  return arch < 75 ? 0x20 : 0x10;
}

// What the instructions of a kernel can do.
struct SideEffects {
  bool touches_memory = false; // that outlasts it, or that another thread sees
  bool calls = false;
  bool traps = false;
};

// From 7.0 on, the low nine bits of an instruction are its operation. Those of memory and textures
// come last, and any of them that is not known here is taken to have an effect.
SideEffects side_effects_of(const View &code) {
  constexpr Size operation_mask = 0x1FF;
  constexpr Size call_abs = 0x143;
  constexpr Size bpt = 0x15C;
  constexpr Size first_of_memory = 0x160;
  // LDC, LDL, STL, LDCU and S2UR
  constexpr Size harmless[] = {0x182, 0x183, 0x187, 0x1AC, 0x1C3};
  SideEffects effects;
  for (Size at = 0; code.holds(at, 16) && !effects.touches_memory; at += 16) {
    const Size operation = code.u16(at) & operation_mask;
    effects.calls |= operation == call_abs;
    effects.traps |= operation == bpt;
    effects.touches_memory = operation >= first_of_memory && !is_in(harmless, operation);
  }
  return effects;
}

// Before 7.0 only the records tell, and whether a parameter is read.
SideEffects old_side_effects_of(const Traits &traits, bool reads_parameter, int arch) {
  const bool never_ends =
      traits.exits == 0 && (traits.reports() || traits.registers <= most_registers_of_trap);
  const bool only_reports =
      traits.reports() && traits.exits <= 2 &&
      traits.last_exit <= first_possible_exit(arch) + longest_old_message_code;
  return {reads_parameter || !(never_ends || only_reports), false, never_ends};
}

KernelState state_of(const Traits &traits, const SideEffects &effects, bool reads_parameter) {
  if (effects.touches_memory || traits.calls_others || (effects.calls && !traits.reports())) {
    return KernelState::real;
  }
  // Without parameters, only a trap that nothing can get past is sure.
  if (traits.parameter_bytes == 0 && traits.exits != 0) {
    return KernelState::real;
  }
  if (effects.traps || traits.asserts) {
    return KernelState::traps;
  }
  if (reads_parameter || traits.exits == 0) {
    return KernelState::real; // it prints what it is given, or waits
  }
  return traits.prints ? KernelState::prints : KernelState::empty;
}

// Whether <test> holds for an offset in a constant bank that an instruction of <code> may read.
// Instructions are not decoded, so bits that mean something else may look like one.
template <class Test> bool may_read(const View &code, int arch, Test test) {
  for (Size at = 0; code.holds(at, 8); at += arch < 70 ? 8 : 16) {
    const Size word = code.u64(at);
    if (arch >= 70) {
      const Size shift = (word & 0xFFFU) == opcode_ldcu ? 37 : 38;
      if (test((word >> shift) & 0xFFFFU, (word >> 54U) & 0x1FU)) {
        return true;
      }
    } else if (test(((word >> 20U) & 0x3FFFU) * 4, (word >> 34U) & 0x1FU) ||
               test((word >> 20U) & 0xFFFFU, (word >> 36U) & 0x1FU)) {
      return true;
    }
  }
  return false;
}

// Whether <code>, of 7.0 or later, has a trap. One that is written as brkpt is followed by an EXIT.
bool has_trap(const View &code) {
  for (Size at = 0; code.holds(at, 16); at += 16) {
    if (code.u16(at) == opcode_unconditional_trap) {
      return true;
    }
  }
  return false;
}

// Reads a cubin from its start to its end, since a streamed one starts over at each step back.
class HollowFinder {
public:
  HollowFinder(const Elf &cubin, const Symbols &symbols, int arch)
      : cubin_(cubin), symbols_(symbols), arch_(arch) {}

  void run(const std::vector<Size> &kernel_symbols, std::vector<Kernel> &kernels) {
    read_records();
    // Both by the section of their code.
    std::map<Size, Kernel *> suspects;
    std::map<Size, Kernel *> printers;
    for (Size index = 0; index < kernels.size(); ++index) {
      const Size section = symbols_.at(kernel_symbols[index]).section;
      const Traits &traits = traits_of(section);
      Kernel &kernel = kernels[index];
      const bool ends_at_once = traits.parameter_bytes > 0 && traits.exits == 1 &&
                                traits.last_exit == first_possible_exit(arch_);
      kernel.state = traits.has_records && ends_at_once ? KernelState::empty : KernelState::real;
      if (traits.prints) {
        printers.emplace(section, &kernel);
      }
      if (traits.has_records && !ends_at_once &&
          kernel.size <= (traits.reports() ? longest_hollow_code : longest_silent_code)) {
        suspects.emplace(section, &kernel);
      }
    }
    if (!suspects.empty() || !printers.empty()) {
      read_relocations();
      examine(suspects);
      find_lost_instructions(printers);
    }
  }

private:
  // (A cubin of more than 65,279 sections keeps their numbers elsewhere; those kernels pass.)
  Traits &traits_of(Size section) {
    return section < traits_.size() && section != elf::shn_xindex ? traits_[section] : spare_;
  }

  void read_records() {
    traits_.resize(cubin_.section_count());
    std::vector<Elf::Header> sections;
    Elf::Header all;
    all.offset = ~Size{0};
    Size end = 0;
    Size bytes = 0;
    for (Size index = 1; index < cubin_.section_count(); ++index) {
      if (cubin_.section_type(index) == elf::sht_cuda_info) {
        const Elf::Header &header = sections.emplace_back(cubin_.section(index));
        all.offset = std::min(all.offset, header.offset);
        end = std::max(end, header.offset + cubin_.bytes(header).size());
        bytes += header.size;
      }
    }
    if (sections.empty()) {
      return;
    }
    all.size = end - all.offset;
    if (bytes > all.size) {
      damaged("the records of an image's kernels overlap");
    }
    // They lie together, and one read is much cheaper than thousands.
    Buffer buffer;
    const View records = cubin_.bytes(all).load(buffer);
    for (const Elf::Header &header : sections) {
      read_section(records.sub(header.offset - all.offset, header.size), header.info);
    }
    spare_ = {};
  }

  void read_section(const View &records, Size code_section) {
    Traits &traits = traits_of(code_section);
    traits.has_records = true;
    for (Size at = 0; records.holds(at, 4);) {
      const Size head = records.u32(at);
      const Size attribute = (head >> 8U) & 0xFFU;
      const Size value = head >> 16U;
      const Size length = (head & 0xFFU) == format_with_payload ? value : 0;
      at += 4;
      if (!records.holds(at, length)) {
        traits.has_records = false;
        return;
      }
      if (attribute == attribute_parameter_size) {
        traits.parameter_bytes = value;
      } else if (attribute == attribute_parameter_bank && length >= 8) {
        traits.parameters_start = records.u16(at + 4);
      } else if (attribute == attribute_exits && length >= 4) {
        traits.exits = length / 4;
        traits.last_exit = records.u32(at + length - 4);
      } else if (attribute == attribute_externs) {
        note_calls(records.sub(at, length), traits);
      } else if (attribute == attribute_registers && length >= 8 &&
                 records.u32(at) < symbols_.count()) {
        traits_of(symbols_.at(records.u32(at)).section).registers = records.u32(at + 4);
      }
      at += length;
    }
  }

  void note_calls(const View &externs, Traits &traits) const {
    for (Size at = 0; externs.holds(at, 4); at += 4) {
      if (externs.u32(at) < symbols_.count()) {
        const std::string_view name = symbols_.name(symbols_.at(externs.u32(at)));
        traits.prints |= name == "vprintf";
        traits.asserts |= name == "__assertfail";
        traits.calls_others |= !is_one_of(name, {"vprintf", "__assertfail"});
      }
    }
  }

  // Code finds a string by a relocation of its own, or in constant bank 4 by one of that.
  void read_relocations() {
    for (Size index = 1; index < cubin_.section_count(); ++index) {
      const Elf::Header header = cubin_.section(index);
      const std::string_view name = cubin_.name(header);
      if (name == ".nv.global.init") {
        strings_section_ = index;
      } else if (header.type == elf::sht_rel || header.type == elf::sht_rela) {
        const Traits &traits = traits_of(header.info);
        const bool is_bank = ends_with(name, ".nv.constant4");
        if (is_bank || (traits.reports() && header.size <= longest_hollow_code)) {
          read_targets(header, is_bank ? in_bank_ : in_code_[header.info]);
        }
      }
    }
  }

  void read_targets(const Elf::Header &header, std::map<Size, Size> &symbol_at) {
    const View table = cubin_.bytes(header).first(limits::mebibyte).load(buffer_);
    const Size step = header.type == elf::sht_rel ? elf::rel_size_64 : elf::rela_size_64;
    for (Size at = 0; table.holds(at, step); at += step) {
      if (const Size symbol = table.u64(at + elf::r_info_64) >> 32U; symbol < symbols_.count()) {
        symbol_at[table.u64(at)] = symbol;
      }
    }
  }

  // The symbols that <code>, of <section>, refers to.
  std::set<Size> symbols_used(const View &code, Size section) {
    std::set<Size> used;
    for (const auto &[offset, symbol] : in_code_[section]) {
      used.insert(symbol);
    }
    may_read(code, arch_, [&](Size offset, Size bank) {
      if (bank == 4 && in_bank_.count(offset) != 0) {
        used.insert(in_bank_[offset]);
      }
      return false;
    });
    return used;
  }

  void examine(const std::map<Size, Kernel *> &suspects) {
    std::vector<std::pair<Kernel *, std::set<Size>>> speakers;
    for (const auto &[section, kernel] : suspects) {
      const Traits &traits = traits_of(section);
      const View code =
          cubin_.bytes(cubin_.section(section)).first(longest_hollow_code).load(buffer_);
      SideEffects effects = arch_ >= 70 ? side_effects_of(code) : SideEffects();
      const bool reads_parameter =
          !effects.touches_memory && may_read(code, arch_, [&traits](Size offset, Size bank) {
            return bank == 0 && offset - traits.parameters_start < traits.parameter_bytes;
          });
      effects = arch_ >= 70 ? effects : old_side_effects_of(traits, reads_parameter, arch_);
      kernel->state = state_of(traits, effects, reads_parameter);
      if (kernel->state != KernelState::real && traits.reports()) {
        std::set<Size> used = symbols_used(code, section);
        // It may call a function of this cubin too.
        if (any_in(used, [this, own = section](Size index) {
              const Symbol symbol = symbols_.at(index);
              return symbol.type == elf::stt_func && symbol.section != 0 && symbol.section != own;
            })) {
          kernel->state = KernelState::real;
        } else {
          speakers.emplace_back(kernel, std::move(used));
        }
      }
    }
    for (const auto &[kernel, used] : speakers) {
      Words texts;
      for (const Size index : used) {
        if (const Symbol symbol = symbols_.at(index);
            symbol.section == strings_section_ && symbol.value < strings().size()) {
          texts.emplace_back(strings().c_string(symbol.value, 1024));
        }
      }
      kernel->message = likeliest_message(texts);
    }
  }

  // Where an arch lacks an instruction, CUTLASS keeps the rest of the kernel, and puts a message
  // and a trap in its place. Only such a cubin is read a second time.
  void find_lost_instructions(const std::map<Size, Kernel *> &printers) {
    if (printers.empty() || arch_ < 70) {
      return;
    }
    const Size at = strings().find({{"without CUTE_ARCH_"}, {"Arch conditional MMA"}}, 0);
    if (at == strings().size()) {
      return;
    }
    const std::string text(strings().c_string(strings().text().rfind('\0', at) + 1, 1024));
    for (const auto &[section, kernel] : printers) {
      if (kernel->state == KernelState::real &&
          has_trap(cubin_.bytes(cubin_.section(section)).first(limits::mebibyte).load(buffer_))) {
        kernel->state = KernelState::traps;
        kernel->message = likeliest_message({text});
      }
    }
  }

  const View &strings() {
    if (strings_.size() == 0 && strings_section_ != 0) {
      const View all = cubin_.bytes(cubin_.section(strings_section_));
      strings_ = all.first(8 * limits::mebibyte).load(strings_buffer_);
    }
    return strings_;
  }

  const Elf &cubin_;
  const Symbols &symbols_;
  int arch_;
  Buffer buffer_;
  std::vector<Traits> traits_; // by the section of a kernel's code
  Traits spare_;
  Size strings_section_ = 0;
  Buffer strings_buffer_;
  View strings_;
  std::map<Size, Size> in_bank_;
  std::unordered_map<Size, std::map<Size, Size>> in_code_;
};

} // namespace

void find_hollow_sass(const Elf &cubin, const Symbols &symbols, int arch,
                      const std::vector<Size> &kernel_symbols, std::vector<Kernel> &kernels) {
  HollowFinder(cubin, symbols, arch).run(kernel_symbols, kernels);
}

} // namespace gencode
