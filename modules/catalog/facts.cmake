# All that is known about a device: its row joined with that of its architecture.

# Sets device_facts to key:type:variable for each fact of the device <record>, and sets those
# variables. The key, in capitals, is also the name that gencode_device gives the fact.
macro(_gencode_device_facts record)
  _gencode_unpack_device(${record})
  _gencode_split_escaped(device_aliases "${device_aliases}" |)
  string(REPLACE "." "" device_number "${device_capability}")
  _gencode_architecture(device_number)
  _gencode_default_arch(device_arch "${device_number}")
  set(device_threads "")
  set(device_warp "")
  set(device_shared "")
  if(NOT arch_number STREQUAL "")
    # The same in every architecture of the table.
    set(device_threads 1024)
    set(device_warp 32)
    set(device_shared 49152)
  endif()
  set(
    device_facts
    tag:text:device_tag
    name:text:device_name
    aliases:texts:device_aliases
    capability:text:device_capability
    arch:text:device_arch
    generation:text:arch_generation
    threads_per_block:number:device_threads
    warp_size:number:device_warp
    registers_per_block:number:arch_registers
    shared_memory_per_block:number:device_shared
    shared_memory_per_block_optin:number:arch_shared_optin
    l2_bytes:number:device_l2
    host_triple:text:device_triple
    host_cpu:text:device_cpu
    host_cores:number:device_cores
  )
endmacro()
