find_package(Threads REQUIRED)

scrim_layer(watch NEEDS base USES Threads::Threads)
