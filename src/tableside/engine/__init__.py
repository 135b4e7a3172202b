"""The state machine: phases, dice, questions and procedures. It knows no game's rules."""
