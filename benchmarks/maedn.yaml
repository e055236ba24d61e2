extends: german
name: German Ludo from a full yard, as OpenSpiel's maedn begins
setup: []
