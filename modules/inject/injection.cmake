# What an injection knows: the one value of its kind, with these fields.
#   selection     the one that it has made; "" until it has started
#   switches      those of the known projects that it has met, as name=value
#   switched_on   whether one of those is on
_gencode_declare(injection selection switches switched_on)
