<?xml version="1.0" encoding="UTF-8"?>
<troglodyte kind="object" version="2" root="1">
  <nodes>
    <node key="1" type="object"/>
    <node key="2" type="tileset"/>
    <node key="3" type="tile"/>
  </nodes>
  <values>
    <node key="1">
      <field name="name"><string>Ground</string></field>
      <field name="tileset"><ref key="2"/></field>
    </node>
    <node key="2">
      <field name="image"><string>../Art/ground.png</string></field>
      <field name="tile_size"><list><integer>32</integer><integer>32</integer></list></field>
      <field name="tile"><list><ref key="3"/></list></field>
    </node>
    <node key="3">
      <field name="index"><integer>0</integer></field>
      <field name="solid"><boolean>true</boolean></field>
    </node>
  </values>
</troglodyte>
