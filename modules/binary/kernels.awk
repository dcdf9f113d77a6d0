# Sums up cuobjdump's listings, which can run to gigabytes. An input after pass=1 counts
# for its SASS and PTX, and one after pass=2 for its PTX alone.
#
# Variables: names (how many to print for a set), member (read only archive members with this in
# their name), linked (1 for a program or shared library), cubin (the image of a bare cubin).
#
# Prints one record a line. An image is 90a-real, 90-lto or 90-virtual@<PTX ISA>.
#   image|<image>
#   set|<kernels>|<copies>|<images>|<names>
# A set is the kernels that are in the same images. Static kernels of different source files may
# share a name: then each image is listed once for each copy in it, and <copies> is the most.

function open_image(name) {
  image = name
  serial++
  if (!(image in seen)) {
    seen[image] = 1
    images[++image_count] = image
  }
  if (terminal != "" && serial % 50 == 0) {
    printf "\r\033[Kgencode: reading %s, %d images", title, serial > terminal
    fflush(terminal)
  }
}

function add_kernel(name, is_static) {
  if (image == "" || last[name] == serial) return
  if (!(name in places)) order[++kernel_count] = name
  last[name] = serial
  places[name] = places[name] " " image
  # Relocatable code makes its static names unique.
  if (!is_static || name ~ /^__nv_static_/) unique[name] = 1
  if (!relocatable) loaded[name] = 1
}

# Returns <copies>|<images> for a kernel's list of places.
function signature(list, is_unique,    parts, count, i, n, most, text) {
  n = split(list, parts, " ")
  for (i = 1; i <= n; i++) count[parts[i]] = is_unique ? 1 : count[parts[i]] + 1
  for (i = 1; i <= image_count; i++) {
    if (count[images[i]] > most) most = count[images[i]]
    for (n = 0; n < count[images[i]]; n++) text = text " " images[i]
  }
  return most "|" substr(text, 2)
}

BEGIN {
  terminal = ENVIRON["GENCODE_PROGRESS_TERMINAL"]
  title = ENVIRON["GENCODE_PROGRESS_TITLE"]
  wanted = (member == "")
  if (cubin != "") open_image(cubin)
}

# Nearly all lines are PTX instructions, and this is the quickest way past them.
!/^(member |arch = |ptxasOptions|Fatbin |STT_FUNC|[ \t]*\.(version|target|entry|visible|weak))/ { next }

/^[a-z]/ {
  if ($1 == "member") {
    wanted = (member == "" || index($0, member) > 0)
  } else if ($1 == "arch" && $2 == "=" && wanted) {
    arch = substr($3, index($3, "_") + 1)
    if (kind == "elf" && pass == 1) open_image(arch "-real")
    if (kind == "nvvm" && pass == 1) open_image(arch "-lto")
  } else if ($1 == "ptxasOptions") {
    relocatable = /--compile-only/
  }
  next
}

/^Fatbin / {
  kind = $2
  image = ""
  relocatable = 0
  next
}

/^STT_FUNC/ {
  if (/STO_ENTRY/ && $(NF - 1) != "U") add_kernel($NF, $2 == "STB_LOCAL")
  next
}

{
  if ($1 == ".version") {
    isa = $2
  } else if ($1 == ".target" && wanted) {
    match($0, /_[0-9]+[af]?/)
    open_image(substr($0, RSTART + 1, RLENGTH - 1) "-virtual@" isa)
  } else if (match($0, /\.entry[ \t]+[^ \t(]+/)) {
    name = substr($0, RSTART + 6, RLENGTH - 6)
    sub(/^[ \t]+/, "", name)
    add_kernel(name, $1 == ".entry")
  }
}

END {
  if (terminal != "") printf "\r\033[K" > terminal
  for (i = 1; i <= image_count; i++) print "image|" images[i]
  for (name in loaded) any_loaded = 1
  for (i = 1; i <= kernel_count; i++) {
    name = order[i]
    # The device link has removed this kernel as unused; only its source PTX is left.
    if (linked && any_loaded && !(name in loaded)) continue
    key = (name in unique) places[name]
    if (!(key in memo)) memo[key] = signature(places[name], name in unique)
    key = memo[key]
    if (!(key in size)) sets[++set_count] = key
    if (++size[key] <= names) sample[key] = sample[key] " " name
  }
  for (i = 1; i <= set_count; i++) print "set|" size[sets[i]] "|" sets[i] "|" substr(sample[sets[i]], 2)
}
