window.early = "init"
