"""What each Scratch 2 block is in Scratch 3.

An entry is the new opcode, then one word for each of the old block's arguments in order:
`NAME:kind` is an input, `NAME` is a field, and `-` is dropped. `NAME=value` is a field that the old block lacks.
"""

CONDITION = "condition"
STACK = "stack"

# The shadow's opcode and field for each kind of input. Any other kind is a menu, whose field has the input's name.
SHADOWS = {
    "number": ("math_number", "NUM"),
    "positive": ("math_positive_number", "NUM"),
    "whole": ("math_whole_number", "NUM"),
    "integer": ("math_integer", "NUM"),
    "angle": ("math_angle", "NUM"),
    "text": ("text", "TEXT"),
    "colour": ("colour_picker", "COLOUR"),
    "message": ("event_broadcast_menu", "BROADCAST_OPTION"),
}

_MOTION = {
    "forward:": "motion_movesteps STEPS:number",
    "turnRight:": "motion_turnright DEGREES:number",
    "turnLeft:": "motion_turnleft DEGREES:number",
    "heading:": "motion_pointindirection DIRECTION:angle",
    "pointTowards:": "motion_pointtowards TOWARDS:motion_pointtowards_menu",
    "gotoX:y:": "motion_gotoxy X:number Y:number",
    "gotoSpriteOrMouse:": "motion_goto TO:motion_goto_menu",
    "glideSecs:toX:y:elapsed:from:": "motion_glidesecstoxy SECS:number X:number Y:number",
    "changeXposBy:": "motion_changexby DX:number",
    "changeYposBy:": "motion_changeyby DY:number",
    "xpos:": "motion_setx X:number",
    "ypos:": "motion_sety Y:number",
    "bounceOffEdge": "motion_ifonedgebounce",
    "setRotationStyle": "motion_setrotationstyle STYLE",
    "xpos": "motion_xposition",
    "ypos": "motion_yposition",
    "heading": "motion_direction",
    "scrollRight": "motion_scroll_right DISTANCE:number",
    "scrollUp": "motion_scroll_up DISTANCE:number",
    "scrollAlign": "motion_align_scene ALIGNMENT",
    "xScroll": "motion_xscroll",
    "yScroll": "motion_yscroll",
}

_LOOKS = {
    "say:": "looks_say MESSAGE:text",
    "think:": "looks_think MESSAGE:text",
    "say:duration:elapsed:from:": "looks_sayforsecs MESSAGE:text SECS:number",
    "think:duration:elapsed:from:": "looks_thinkforsecs MESSAGE:text SECS:number",
    "show": "looks_show",
    "hide": "looks_hide",
    "hideAll": "looks_hideallsprites",
    "lookLike:": "looks_switchcostumeto COSTUME:looks_costume",
    "nextCostume": "looks_nextcostume",
    "costumeIndex": "looks_costumenumbername NUMBER_NAME=number",
    "costumeName": "looks_costumenumbername NUMBER_NAME=name",
    "startScene": "looks_switchbackdropto BACKDROP:looks_backdrops",
    "startSceneAndWait": "looks_switchbackdroptoandwait BACKDROP:looks_backdrops",
    "nextScene": "looks_nextbackdrop",
    "backgroundIndex": "looks_backdropnumbername NUMBER_NAME=number",
    "sceneName": "looks_backdropnumbername NUMBER_NAME=name",
    "changeGraphicEffect:by:": "looks_changeeffectby EFFECT CHANGE:number",
    "setGraphicEffect:to:": "looks_seteffectto EFFECT VALUE:number",
    "filterReset": "looks_cleargraphiceffects",
    "changeSizeBy:": "looks_changesizeby CHANGE:number",
    "setSizeTo:": "looks_setsizeto SIZE:number",
    "scale": "looks_size",
    "changeStretchBy:": "looks_changestretchby CHANGE:number",
    "setStretchTo:": "looks_setstretchto STRETCH:number",
    "comeToFront": "looks_gotofrontback FRONT_BACK=front",
    "goBackByLayers:": "looks_goforwardbackwardlayers NUM:integer FORWARD_BACKWARD=backward",
}

_SOUND = {
    "playSound:": "sound_play SOUND_MENU:sound_sounds_menu",
    "doPlaySoundAndWait": "sound_playuntildone SOUND_MENU:sound_sounds_menu",
    "stopAllSounds": "sound_stopallsounds",
    "changeVolumeBy:": "sound_changevolumeby VOLUME:number",
    "setVolumeTo:": "sound_setvolumeto VOLUME:number",
    "volume": "sound_volume",
}

_MUSIC = {
    "playDrum": "music_playDrumForBeats DRUM:music_menu_DRUM BEATS:number",
    "drum:duration:elapsed:from:": "music_midiPlayDrumForBeats DRUM:number BEATS:number",
    "rest:elapsed:from:": "music_restForBeats BEATS:number",
    "noteOn:duration:elapsed:from:": "music_playNoteForBeats NOTE:note BEATS:number",
    "instrument:": "music_setInstrument INSTRUMENT:music_menu_INSTRUMENT",
    "midiInstrument:": "music_midiSetInstrument INSTRUMENT:number",
    "changeTempoBy:": "music_changeTempo TEMPO:number",
    "setTempoTo:": "music_setTempo TEMPO:number",
    "tempo": "music_getTempo",
}

_PEN = {
    "clearPenTrails": "pen_clear",
    "stampCostume": "pen_stamp",
    "putPenDown": "pen_penDown",
    "putPenUp": "pen_penUp",
    "penColor:": "pen_setPenColorToColor COLOR:colour",
    "changePenHueBy:": "pen_changePenHueBy HUE:number",
    "setPenHueTo:": "pen_setPenHueToNumber HUE:number",
    "changePenShadeBy:": "pen_changePenShadeBy SHADE:number",
    "setPenShadeTo:": "pen_setPenShadeToNumber SHADE:number",
    "changePenSizeBy:": "pen_changePenSizeBy SIZE:number",
    "penSize:": "pen_setPenSizeTo SIZE:number",
}

_EVENTS = {
    "whenGreenFlag": "event_whenflagclicked",
    "whenKeyPressed": "event_whenkeypressed KEY_OPTION",
    "whenClicked": "event_whenthisspriteclicked",
    "whenSceneStarts": "event_whenbackdropswitchesto BACKDROP",
    "whenSensorGreaterThan": "event_whengreaterthan WHENGREATERTHANMENU VALUE:number",
    "whenIReceive": "event_whenbroadcastreceived BROADCAST_OPTION",
    "broadcast:": "event_broadcast BROADCAST_INPUT:message",
    "doBroadcastAndWait": "event_broadcastandwait BROADCAST_INPUT:message",
}

_CONTROL = {
    "wait:elapsed:from:": "control_wait DURATION:positive",
    "doWaitUntil": "control_wait_until CONDITION:condition",
    "doRepeat": "control_repeat TIMES:whole SUBSTACK:stack",
    "doForever": "control_forever SUBSTACK:stack",
    "doUntil": "control_repeat_until CONDITION:condition SUBSTACK:stack",
    "doWhile": "control_while CONDITION:condition SUBSTACK:stack",
    "doForLoop": "control_for_each VARIABLE VALUE:text SUBSTACK:stack",
    "doIf": "control_if CONDITION:condition SUBSTACK:stack",
    "doIfElse": "control_if_else CONDITION:condition SUBSTACK:stack SUBSTACK2:stack",
    "warpSpeed": "control_all_at_once SUBSTACK:stack",
    "stopScripts": "control_stop STOP_OPTION",
    "whenCloned": "control_start_as_clone",
    "createCloneOf": "control_create_clone_of CLONE_OPTION:control_create_clone_of_menu",
    "deleteClone": "control_delete_this_clone",
    "COUNT": "control_get_counter",
    "INCR_COUNT": "control_incr_counter",
    "CLR_COUNT": "control_clear_counter",
}

_SENSING = {
    "touching:": "sensing_touchingobject TOUCHINGOBJECTMENU:sensing_touchingobjectmenu",
    "touchingColor:": "sensing_touchingcolor COLOR:colour",
    "color:sees:": "sensing_coloristouchingcolor COLOR:colour COLOR2:colour",
    "distanceTo:": "sensing_distanceto DISTANCETOMENU:sensing_distancetomenu",
    "doAsk": "sensing_askandwait QUESTION:text",
    "answer": "sensing_answer",
    "keyPressed:": "sensing_keypressed KEY_OPTION:sensing_keyoptions",
    "mousePressed": "sensing_mousedown",
    "mouseX": "sensing_mousex",
    "mouseY": "sensing_mousey",
    "soundLevel": "sensing_loudness",
    "isLoud": "sensing_loud",
    "timer": "sensing_timer",
    "timerReset": "sensing_resettimer",
    "getAttribute:of:": "sensing_of PROPERTY OBJECT:sensing_of_object_menu",
    "timeAndDate": "sensing_current CURRENTMENU",
    "timestamp": "sensing_dayssince2000",
    "getUserName": "sensing_username",
    "getUserId": "sensing_userid",
}

_VIDEO = {
    "senseVideoMotion": "videoSensing_videoOn ATTRIBUTE:videoSensing_menu_ATTRIBUTE SUBJECT:videoSensing_menu_SUBJECT",
    "setVideoState": "videoSensing_videoToggle VIDEO_STATE:videoSensing_menu_VIDEO_STATE",
    "setVideoTransparency": "videoSensing_setVideoTransparency TRANSPARENCY:number",
}

_OPERATORS = {
    "+": "operator_add NUM1:number NUM2:number",
    "-": "operator_subtract NUM1:number NUM2:number",
    "*": "operator_multiply NUM1:number NUM2:number",
    "/": "operator_divide NUM1:number NUM2:number",
    "%": "operator_mod NUM1:number NUM2:number",
    "rounded": "operator_round NUM:number",
    "computeFunction:of:": "operator_mathop OPERATOR NUM:number",
    "randomFrom:to:": "operator_random FROM:number TO:number",
    "<": "operator_lt OPERAND1:text OPERAND2:text",
    "=": "operator_equals OPERAND1:text OPERAND2:text",
    ">": "operator_gt OPERAND1:text OPERAND2:text",
    "&": "operator_and OPERAND1:condition OPERAND2:condition",
    "|": "operator_or OPERAND1:condition OPERAND2:condition",
    "not": "operator_not OPERAND:condition",
    "concatenate:with:": "operator_join STRING1:text STRING2:text",
    "letter:of:": "operator_letter_of LETTER:whole STRING:text",
    "stringLength:": "operator_length STRING:text",
}

_DATA = {
    "readVariable": "data_variable VARIABLE",
    "getVar:": "data_variable VARIABLE",
    "setVar:to:": "data_setvariableto VARIABLE VALUE:text",
    "changeVar:by:": "data_changevariableby VARIABLE VALUE:number",
    "showVariable:": "data_showvariable VARIABLE",
    "hideVariable:": "data_hidevariable VARIABLE",
    "contentsOfList:": "data_listcontents LIST",
    "append:toList:": "data_addtolist ITEM:text LIST",
    "deleteLine:ofList:": "data_deleteoflist INDEX:integer LIST",
    "insert:at:ofList:": "data_insertatlist ITEM:text INDEX:integer LIST",
    "setLine:ofList:to:": "data_replaceitemoflist INDEX:integer LIST ITEM:text",
    "getLine:ofList:": "data_itemoflist INDEX:integer LIST",
    "lineCountOfList:": "data_lengthoflist LIST",
    "list:contains:": "data_listcontainsitem LIST ITEM:text",
    "showList:": "data_showlist LIST",
    "hideList:": "data_hidelist LIST",
}

_CUSTOM = {
    "procDef": "procedures_definition",
    "call": "procedures_call",
    "getParam": "argument_reporter_string_number VALUE",
}

_MOTOR = "MOTOR_ID:wedo2_menu_MOTOR_ID"
_WEDO = {
    "motorOn": f"wedo2_motorOn {_MOTOR}",
    "motorOff": f"wedo2_motorOff {_MOTOR}",
    "motorOnFor": f"wedo2_motorOnFor {_MOTOR} DURATION:number",
    "startMotorPower": f"wedo2_startMotorPower {_MOTOR} POWER:number",
    "setMotorDirection": f"wedo2_setMotorDirection {_MOTOR} MOTOR_DIRECTION:wedo2_menu_MOTOR_DIRECTION",
    "setLED": "wedo2_setLightHue HUE:number",
    "playNote": "wedo2_playNoteFor NOTE:number DURATION:number",
    "whenDistance": "wedo2_whenDistance OP:wedo2_menu_OP REFERENCE:number",
    "getDistance": "wedo2_getDistance",
    "whenTilted": "wedo2_whenTilted TILT_DIRECTION_ANY:wedo2_menu_TILT_DIRECTION_ANY",
    "isTilted": "wedo2_isTilted TILT_DIRECTION_ANY:wedo2_menu_TILT_DIRECTION_ANY",
    "getTilt": "wedo2_getTiltAngle TILT_DIRECTION:wedo2_menu_TILT_DIRECTION",
}

BLOCKS = {
    **_MOTION,
    **_LOOKS,
    **_SOUND,
    **_MUSIC,
    **_PEN,
    **_EVENTS,
    **_CONTROL,
    **_SENSING,
    **_VIDEO,
    **_OPERATORS,
    **_DATA,
    **_CUSTOM,
    # Scratch 2 changed the mark between an extension's name and its block's.
    **{f"LEGO WeDo 2.0{mark}{name}": entry for name, entry in _WEDO.items() for mark in ".\x1f"},
}

# One choice in the menu of "whenSensorGreaterThan" became a block of its own.
WHEN_VIDEO_MOTION = "videoSensing_whenMotionGreaterThan - REFERENCE:number"
