<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="stone" tilewidth="16" tileheight="16" tilecount="26" columns="13">
 <image source="../Art/stone.png" width="208" height="32"/>
 <tile id="8">
  <properties>
   <property name="breaks_into" type="int" value="10"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="breaks_into" type="int" value="0"/>
  </properties>
 </tile>
</tileset>
