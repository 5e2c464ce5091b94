format: 1
title: Riverton (fictional people, model-written interviews)
topics:
  - name: upzoning
    aliases: [rezoning, apartment buildings, apartments, flats]
  - name: surveillance cameras
    aliases: [cameras, CCTV, footage, surveillance]
