// How something was installed, and so how it can be changed.
#pragma once

#include "base/text.hpp"

namespace gencode {

enum class Installer { none, pip, uv, conda };

struct Installation {
  enum class Form {
    folder,
    image,  // it is changed in its Dockerfile
    sealed, // a frozen application or an archive, which only its maker can change
  };
  // Whose file lists the packages, so that its next sync undoes what an installer does.
  enum class Project { none, uv, poetry, pixi };

  Form form = Form::folder;
  Project project = Project::none;
  std::string project_folder;
  std::string prefix;
  std::string python; // the program; empty if it is not known
  bool has_pip = true;
  bool is_externally_managed = false; // pip asks for an option to change it
  std::string conda_client = "conda";
  bool is_windows = false;
  bool is_here = false; // on the machine that has the GPUs
  bool is_wsl = false;
};

} // namespace gencode
