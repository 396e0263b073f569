function a.b:(x,
  local s = "open\
 if x. then y = { 1 2 end end [[ \u