<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="rock" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="rock.png" width="64" height="32"/>
 <tile id="1" type="one_way"/>
 <tile id="2" type="trigger"/>
 <tile id="3" type="post">
  <objectgroup><object id="1" x="0" y="0" width="4" height="16"/></objectgroup>
 </tile>
 <tile id="4" type="ramp">
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup>
 </tile>
 <tile id="5" type="corner">
  <objectgroup>
   <object id="1" x="0" y="0"><polygon points="0,0 4,0 4,12 16,12 16,16 0,16"/></object>
  </objectgroup>
 </tile>
 <tile id="6" type="boulder">
  <objectgroup><object id="1" x="2" y="2" width="12" height="12"><ellipse/></object></objectgroup>
 </tile>
 <tile id="7" type="spike">
  <objectgroup><object id="1" x="2" y="16"><polygon points="0,0 6,-10 12,0"/></object></objectgroup>
 </tile>
</tileset>
