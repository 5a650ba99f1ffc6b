doctor-sandbox = Sandbox: { $level }
doctor-level = funktioniert: { $level ->
        [namespaces] Programme bekommen eigene Dateien, Prozesse und ein eigenes Netz
        [landlock] Programme erreichen weder fremde Dateien und Prozesse noch das Netz
       *[none] nur Limits, für vertrauenswürdigen Code
    }
doctor-languages = Sprachen, jede mit einem kleinen Programm auf der Stufe { $level } ausprobiert
doctor-works = funktioniert: { $version } ({ $tool })
doctor-fails = funktioniert nicht: { $cause }
doctor-reference = besteht jeden Fall
doctor-addresses = Programme bekommen hier in jedem Lauf andere Adressen; Fälle in C und C++ werden daher wiederholt, um zu sehen, ob das etwas ändert.

doctor-advice-not-linux =
    Eine Sandbox braucht Linux. Eigene Programme lassen sich auch ohne prüfen.
    Für fremde Programme eignen sich WSL 2, eine virtuelle Maschine oder ein Container.
doctor-advice-apparmor =
    AppArmor verbietet testat die Namespaces. Abhilfe: diese Zeile mit dem Pfad von testat in
    /etc/apparmor.d/testat schreiben und `sudo apparmor_parser -r /etc/apparmor.d/testat` ausführen:
      abi <abi/4.0>, profile testat /PFAD/ZU/testat flags=(unconfined) {"{"} userns, {"}"}
doctor-advice-switched-off =
    User-Namespaces sind abgeschaltet. Abhilfe: { $setting } mit `sysctl` auf mehr als 0 setzen.
doctor-advice-container =
    Das sieht nach einem Container aus, und die verweigern Namespaces meist. Auf dem Host gibt es sie.
    Hier ist landlock die passende Stufe: Sie braucht keine Änderung am Container.
doctor-advice-no-landlock =
    Die Stufe landlock braucht Linux 5.13 oder neuer mit `landlock` in der `lsm=`-Liste des Kernels,
    und im Container eine Laufzeitumgebung, die die Systemaufrufe dafür durchlässt.
doctor-advice-old-landlock =
    Vor Linux 6.12 kann ein Programm auf der Stufe landlock einzelnen eigenen Kindprozessen kein Signal senden.
    Das betrifft nur Aufgaben zu Prozessen und Signalen.
