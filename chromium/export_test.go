package chromium

// ConfiningSwitches lets a test try the resolver and the UDP policy without the layers above them.
var ConfiningSwitches = confiningSwitches
