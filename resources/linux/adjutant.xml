<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-adjutant-battle">
    <comment>Adjutant battle</comment>
    <icon name="adjutant"/>
    <glob pattern="*.battle"/>
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="ADJB"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-adjutant-campaign">
    <comment>Adjutant campaign</comment>
    <icon name="adjutant"/>
    <glob pattern="*.campaign"/>
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="ADJC"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
