<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-shoal">
    <comment>Shoal world</comment>
    <icon name="shoal"/>
    <glob pattern="*.shoal"/>
    <magic><match type="string" offset="0" value="SHOALSEA"/></magic>
  </mime-type>
</mime-info>
