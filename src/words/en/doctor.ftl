doctor-sandbox = Sandbox: { $level }
doctor-level = works: { $level ->
        [namespaces] programs get their own files, processes and network
        [landlock] programs are shut out of your files, processes and network
       *[none] limits only, for code that you trust
    }
doctor-languages = Languages, each tried with a small program at the level { $level }
doctor-works = works: { $version } ({ $tool })
doctor-fails = does not work: { $cause }
doctor-reference = passes every case
doctor-addresses = Programs get other addresses in each run here, so C and C++ cases are repeated to see whether that matters.

doctor-advice-not-linux =
    A sandbox needs Linux. You can check your own programs without one.
    To grade other people's, use WSL 2, a virtual machine or a container.
doctor-advice-apparmor =
    AppArmor keeps testat from using namespaces. To allow it, put this line into /etc/apparmor.d/testat,
    with the path of your testat, and run `sudo apparmor_parser -r /etc/apparmor.d/testat`:
      abi <abi/4.0>, profile testat /PATH/TO/testat flags=(unconfined) {"{"} userns, {"}"}
doctor-advice-switched-off =
    User namespaces are switched off. To get them, raise { $setting } above 0 with `sysctl`.
doctor-advice-container =
    This looks like a container, and those usually refuse namespaces. Run testat on the host to get them.
    In here, landlock is the level to aim for: it needs no change to the container.
doctor-advice-no-landlock =
    The level landlock needs Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list,
    and in a container a runtime that lets its system calls through.
doctor-advice-old-landlock =
    Before Linux 6.12, a program at the level landlock can't send a signal to a single child of its own.
    That matters only for exercises on processes and signals.
