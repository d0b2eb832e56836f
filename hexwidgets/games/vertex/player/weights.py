"""What the shapes on an empty cell are worth, fitted to self-play games.

A shape is written as its length, after `o` if it is open or `w` if it is wide. Each pair of
columns is for a cell of the player to move, then for a cell of the player who waits. The first
three pairs value a position, 200 to a unit of log-odds of winning: when the mover would rather
attack, would rather defend, or must answer an open three. The last pair rates the cell as a
move, 10 to a unit of log-odds of being the best.
"""

#            attack        defend        answer          move
BEST_TWO_SHAPES = """
2  -       -4     -1      0      1     -2      3     -6     -7
2  2       -3      3     -2      1     -5      6     -7    -12
o2 -        6     -7      6     -5      2     -5      1     -2
o2 2       -1    -13      6     -2      5     -1     -2     -7
o2 o2      14    -11      8      2      3     -3      5     -6
w2 -       -2      1      3     -2      0     -1      6     -2
w2 2        4     -1      9     -8      4     -5      2    -11
w2 o2      18     -7     15    -22     13     -8      5     -7
w2 w2      18    -16     24    -25     12    -22     14     -4
3  -        5     -1      6     -5      1     -5      7      0
3  2       10     -6      8     -6      7    -11      4     -5
3  o2      13     -7     11    -12      8      0     10     -1
3  w2      27    -14     23    -23     17    -24     18      0
3  3       40    -13     24    -33     24    -16     17      3
o3 -       41    -35     31    -23     30    -34     18      9
o3 2       52    -32     34    -34     22    -34     14      4
o3 o2      90    -22     37    -59     36    -48     25      8
o3 w2     100    -48     50    -50     40    -75     32     13
o3 3      116    -44     61    -79     38    -42     31     14
o3 o3     180   -110     26   -109     54    -63     39     26
w3 -       20     12     21    -22     10     -6     32     20
w3 2       56     -5     31    -34     22    -41     27     13
w3 o2      91    -13     51    -40     10    -64     38     23
w3 w2     116    -46     67    -54     46    -81     43     27
w3 3      113    -47     78    -84     68    -90     41     27
w3 o3     127    -77     96   -106     54    -54     46     33
w3 w3     138   -111      9    -62     72   -139     44     37
4  -       56    -37     48    -43     51    -45     28     19
4  2       74    -59     63    -58     62    -59     23     18
4  o2     120    -93     91    -82     80    -85     36     24
4  w2     182   -117     87    -85     95   -107     38     30
4  3      154   -232    133   -110    151   -109     43     33
4  o3     184   -395    106   -207    110   -142     90     49
4  w3     175   -380    106   -204    115   -129     90     53
4  4      215   -346    154   -190    166   -158     31     40
o4 -        0      0      0      0      0   -123     48     41
o4 2      -10     14     -2      7     -5   -170     50     43
o4 o2       9      8      6     -1      0   -190     56     49
o4 w2      23      1     14    -10      8   -141     60     52
o4 3       24    -12     18    -18     18   -174     59     55
o4 o3      77    -60     29    -55     27   -133     67     61
o4 w3      68    -50     30    -45     32   -117     72     64
o4 4      107   -173     77    -95     83   -197     64     50
o4 o4       0      0      0      0      0   -246     96     61
"""
THIRD_SHAPE = """
2           3     -4      0     -2      0     -6     -2     -4
o2         38     -2      4    -13      7    -13      6      0
w2         73      7     28    -28      8    -50     12      5
3          48    -25      5    -33     20    -11      9      3
o3         78    -55     26    -52     21    -25     14      6
w3         75    -49     30    -39     41    -53     12     13
4         107   -173     77    -95     83    -78     13      9
o4          0      0      0      0      0   -128     40     28
"""

# Having the move, in each of the three stances.
TEMPO = (76, 86, 334)

# Added to a move's rating for each of the last two markers that is within two steps of it.
NEAR_RECENT_MARKER = 4
