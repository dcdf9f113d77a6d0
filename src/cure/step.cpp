#include "cure/step.hpp"

namespace gencode::cure {
namespace {

using Form = Installation::Form;
using Project = Installation::Project;

// Nothing keeps cmd.exe from expanding %NAME% between quotes, so they close around each %.
std::string cmd_word(const std::string &word) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789_-+./:@\\";
  if (!word.empty() && lower(word).find_first_not_of(plain) == std::string::npos) {
    return word;
  }
  return in_quotes(replaced(replaced(word, "\"", "\"\""), "%", "\"^%\""));
}

class Writer {
public:
  Writer(const Facts &facts, const Step &step, const Installation &installation)
      : facts_(facts), text_(step.text), where_(installation) {}

  Line operator()(std::monostate /*nothing*/) const { return {text_, ""}; }

  Line operator()(const ChangeDriver &driver) const {
    if (driver.is_jetson) {
      return {"Install a JetPack with CUDA " + driver.version.str() + " or later.", ""};
    }
    std::string text = where_.is_wsl ? "On Windows, and never in WSL, install" : "Install";
    text += " the driver for " + facts_.driver_name(driver.version);
    if (!driver.last.is_known()) {
      text += " or a later one";
    } else if (driver.version < driver.last) {
      text += " or a later one up to " + std::to_string(facts_.branch_of(driver.last));
    }
    text += driver.last.is_known() ? ", the last for this GPU." : ".";
    if (driver.allows_compat && !where_.is_wsl && !where_.is_windows) {
      text += " Or keep the driver, and put the package cuda-compat " + driver.version.str() +
              " on the library path.";
    }
    return {text, ""};
  }

  Line operator()(const SetVariable &variable) const {
    const auto &[name, value] = variable;
    if (where_.form == Form::image) {
      const std::string escaped =
          replaced(replaced(replaced(value, "\\", "\\\\"), "\"", "\\\""), "$", "\\$");
      return in_dockerfile("ENV " + name + '=' + in_quotes(escaped));
    }
    if (where_.is_windows) {
      return {text_, "set " + cmd_word(name + '=' + value)};
    }
    return {text_, value.empty() ? "unset " + name : "export " + name + '=' + shell_word(value)};
  }

  Line operator()(const Install &install) const {
    const std::string index =
        install.variant.empty() ? "" : "https://download.pytorch.org/whl/" + install.variant;
    if (install.installer == Installer::conda) {
      return changing(by_conda(install));
    }
    Words packages;
    for (const Requirement &package : install.packages) {
      packages.push_back(package.name + package.versions);
    }
    const std::string source = "pytorch-" + install.variant;
    if (where_.project == Project::uv) {
      return changing(line(
          {{"uv", "add", "--project", where_.project_folder},
           packages,
           index.empty() ? Words() : Words{"--index", source + '=' + index},
           install.replaces ? Words{"--upgrade-package", install.packages.at(0).name} : Words()}));
    }
    if (where_.project == Project::poetry) {
      const Words poetry = {"poetry", "--directory", where_.project_folder};
      return changing(
          index.empty()
              ? line({poetry, {"add"}, packages})
              : line({poetry, {"source", "add", "--priority", "explicit", source, index}}) +
                    " && " + line({poetry, {"add", "--source", source}, packages}));
    }
    // uv lets a mirror that the user has configured beat --index-url.
    const char *option = install.installer == Installer::uv ? "--index" : "--index-url";
    return changing(line({pip_install(install.installer),
                          {install.replaces ? "--force-reinstall" : "--upgrade"},
                          packages,
                          index.empty() ? Words() : Words{option, index}}));
  }

  Line operator()(const Rebuild &rebuild) const {
    return changing(with_variables(
        rebuild.switches,
        line({{"gencode", "run", "--for", rebuild.request, "--force", "--"},
              pip_install(rebuild.installer),
              {"--force-reinstall", "--no-deps", "--no-cache-dir", "--no-build-isolation"},
              rebuild.what})));
  }

  Line operator()(const Delete &deletion) const {
    if (!where_.is_windows) {
      return changing(line({{"rm", "-r", "--"}, deletion.paths}));
    }
    Words commands;
    for (const std::string &path : deletion.paths) {
      commands.push_back(line({{"cmake", "-E", "rm", "-r", "--", path}}));
    }
    return changing(join(commands, " && "));
  }

  Line operator()(const Command &command) const { return {text_, line({command.words})}; }

private:
  [[nodiscard]] std::string line(const std::vector<Words> &groups) const {
    Words words;
    for (const Words &group : groups) {
      for (const std::string &word : group) {
        // (cmd.exe takes a slash in a program's path for an option.)
        words.push_back(!where_.is_windows
                            ? shell_word(word)
                            : cmd_word(words.empty() ? replaced(word, "/", "\\") : word));
      }
    }
    return join(words, " ");
  }

  [[nodiscard]] std::string with_variables(const Words &settings,
                                           const std::string &command) const {
    std::string start;
    for (const std::string &setting : settings) {
      start += where_.is_windows ? "set " + in_quotes(setting) + " && " : setting + ' ';
    }
    return start + command;
  }

  [[nodiscard]] Words pip_install(Installer installer) const {
    const std::string python = where_.python.empty() ? "python" : where_.python;
    Words words = {python, "-m", "pip", "install"};
    if (installer == Installer::uv) {
      words = {"uv", "pip", "install", "--python", python};
    } else if (!where_.has_pip) {
      words = {"pip", "--python", python, "install"};
    }
    append(words, where_.is_externally_managed ? Words{"--break-system-packages"} : Words());
    return words;
  }

  [[nodiscard]] std::string by_conda(const Install &install) const {
    Words specs;
    for (const auto &[name, versions, build] : install.packages) {
      specs.push_back(build.empty() ? name + versions
                                    : join({name, versions.empty() ? "*" : versions, build}, " "));
    }
    const Words client =
        where_.project == Project::pixi
            ? Words{"pixi", "add", "--manifest-path", where_.project_folder}
            : Words{where_.conda_client, "install", "-y", "-p", where_.prefix, "-c", "conda-forge"};
    const bool needs_driver = !where_.is_here && install.driver.is_known();
    return with_variables(
        needs_driver ? Words{"CONDA_OVERRIDE_CUDA=" + install.driver.str()} : Words(),
        line({client, specs,
              install.replaces && where_.project != Project::pixi ? Words{"--force-reinstall"}
                                                                  : Words()}));
  }

  [[nodiscard]] Line in_dockerfile(const std::string &instruction) const {
    return {text_ + " Add to the Dockerfile: " + instruction, ""};
  }

  // For a <command> that changes what is installed.
  [[nodiscard]] Line changing(const std::string &command) const {
    if (where_.form == Form::sealed) {
      return {"Only its maker can change it. Ask for a build in which this is done: " + text_, ""};
    }
    return where_.form == Form::image ? in_dockerfile("RUN " + command) : Line{text_, command};
  }

  const Facts &facts_;
  const std::string &text_;
  const Installation &where_;
};

} // namespace

Line line_for(const Facts &facts, const Step &step, const Installation &installation) {
  return std::visit(Writer(facts, step, installation), step.change);
}

Words build_switches(const std::string &package) {
  Words switches;
  for (const Record &row : read_table("build_switches")) {
    for (const std::string &glob : split(row.text("packages"), " ")) {
      if (package.empty() || matches_glob(package, glob)) {
        add_once(switches, row.text("switch"));
      }
    }
  }
  return switches;
}

} // namespace gencode::cure
