#include "binary/reader/codecs.hpp"

#include <algorithm>
#include <climits>
#include <cstring>

namespace gencode {
namespace {

// A block is a row of sequences. Each has a token with two lengths, literal bytes, and how far back
// in the output its match starts. A length of 15 goes on in further bytes.
class Lz4Stream : public Source {
public:
  explicit Lz4Stream(View packed)
      : packed_(std::move(packed)), window_(buffer_.reserve(window_size + slack)) {}

  void read(Size offset, Size size, char *destination) override {
    const Size mark = std::min<Size>(offset / between_marks, marks_.size() - 1);
    if (offset < now_.start || now_.start + now_.filled < marks_[mark].first.start) {
      go_to(mark);
    }
    while (size > 0) {
      const Size end = now_.start + now_.filled;
      if (offset < end) {
        const Size count = std::min(size, end - offset);
        destination = std::copy_n(window_ + (offset - now_.start), count, destination);
        offset += count;
        size -= count;
      } else {
        slide();
        fill(std::min(window_size, offset + size - now_.start));
      }
    }
  }

private:
  static constexpr Size history = Size{1} << 16;
  static constexpr Size window_size = 4 * history;
  static constexpr Size between_marks = Size{1} << 21;
  static constexpr Size word = 16;
  static constexpr Size slack = 4 * word;
  static constexpr Size long_length = 15;
  static constexpr Size shortest_match = 4;

  struct State {
    Size start = 0; // of the window, in the output
    Size filled = 0;
    Size taken = 0; // of the input
    Size literals = 0;
    Size match = 0;
    Size distance = 0;
    bool awaits_distance = false;
  };

  void go_to(Size mark) {
    now_ = marks_[mark].first;
    std::copy_n(marks_[mark].second.data(), now_.filled, window_);
    input_ = {};
  }

  // Makes room, and leaves a mark from which a later read can start.
  void slide() {
    if (now_.filled < window_size) {
      return;
    }
    std::memmove(window_, window_ + now_.filled - history, history);
    now_.start += now_.filled - history;
    now_.filled = history;
    if (now_.start + 2 * window_size > marks_.size() * between_marks) {
      marks_.emplace_back(now_, std::string(window_, history));
    }
  }

  std::string_view &input() {
    if (input_.empty()) {
      step_ = std::min(2 * step_, history);
      input_ = packed_.from(now_.taken).first(step_).load(input_buffer_).text();
      if (input_.empty()) {
        damaged("an image does not decompress to the size in its header");
      }
    }
    return input_;
  }

  void take(Size count) {
    input_.remove_prefix(count);
    now_.taken += count;
  }

  Size next_byte() {
    const Size byte = static_cast<unsigned char>(input().front());
    take(1);
    return byte;
  }

  Size whole_length(Size length) {
    constexpr Size goes_on = 255;
    for (Size more = length == long_length ? goes_on : 0; more == goes_on;) {
      more = next_byte();
      length += more;
    }
    return length;
  }

  // Most sequences are short, and are copied in whole words. Stops before any other.
  void fill_quickly(Size limit) {
    const auto *const first = reinterpret_cast<const unsigned char *>(input_.data());
    const unsigned char *from = first;
    char *const window = window_;
    Size filled = now_.filled;
    for (const Size size = input_.size(); filled < limit && (from - first) + 2 * word <= size;) {
      const Size literals = from[0] >> 4U;
      const Size match = from[0] & long_length;
      const Size distance = from[1 + literals] | Size{from[2 + literals]} << CHAR_BIT;
      if (literals == long_length || match == long_length || distance < word || distance > filled) {
        break;
      }
      std::memcpy(window + filled, from + 1, word);
      filled += literals;
      std::memcpy(window + filled, window + filled - distance, word);
      std::memcpy(window + filled + word, window + filled + word - distance, 2);
      filled += match + shortest_match;
      from += 3 + literals;
    }
    take(from - first);
    now_.filled = filled;
  }

  void copy_match(Size limit) {
    const Size count = std::min(now_.match, limit - now_.filled);
    char *const end = window_ + now_.filled + count;
    const char *const from = window_ + now_.filled - now_.distance;
    // A match may overlap itself, and then repeats what it has written.
    for (char *next = window_ + now_.filled; next < end;) {
      next = std::copy_n(from, std::min(end - next, next - from), next);
    }
    now_.filled += count;
    now_.match -= count;
  }

  void fill(Size limit) {
    while (now_.filled < limit) {
      if (now_.literals > 0) {
        const Size count = std::min<Size>({now_.literals, limit - now_.filled, input().size()});
        std::memcpy(window_ + now_.filled, input_.data(), count);
        take(count);
        now_.filled += count;
        now_.literals -= count;
      } else if (now_.awaits_distance) {
        now_.distance = next_byte();
        now_.distance |= next_byte() << CHAR_BIT;
        now_.match = whole_length(now_.match) + shortest_match;
        now_.awaits_distance = false;
        if (now_.distance == 0 || now_.distance > now_.filled) {
          damaged("an image refers to bytes before its start");
        }
      } else if (now_.match > 0) {
        copy_match(limit);
      } else if (fill_quickly(limit); now_.filled < limit) {
        const Size token = next_byte();
        now_.literals = whole_length(token >> 4U);
        now_.match = token & long_length;
        now_.awaits_distance = true;
      }
    }
  }

  View packed_;
  Buffer buffer_;
  char *window_;
  Buffer input_buffer_;
  std::string_view input_;
  Size step_ = slack * word;
  State now_;
  std::vector<std::pair<State, std::string>> marks_{1};
};

} // namespace

View stream_lz4(const View &packed, Size size) {
  return {std::make_shared<Lz4Stream>(packed), size};
}

} // namespace gencode
