"""What the shapes on an empty cell are worth, fitted to self-play games.

A shape is written as its length, after `o` if it is open or `w` if it is wide. Each pair of
columns is for a cell of the player to move, then for a cell of the player who waits. The first
three pairs value a position, 200 to a unit of log-odds of winning: when the mover would rather
attack, would rather defend, or must answer an open three. The last pair rates the cell as a
move, 10 to a unit of log-odds of being the best.
"""

#            attack        defend        answer          move
BEST_TWO_SHAPES = """
2  -       -3      0      0      1     -2      3     -6     -7
2  2       -6      3     -1      0     -5      5     -7    -13
o2 -        5     -6      8     -5      1     -4      1     -2
o2 2       -1    -12      6     -3      7     -1     -2     -8
o2 o2      17     -6      8     -1      2     -3      4     -6
w2 -       -3      3      5     -3      0     -1      6     -2
w2 2        4     -4     11     -9      5     -5      2    -11
w2 o2      19    -10     16    -23     12     -9      5     -7
w2 w2      17    -17     29    -28     14    -23     14     -3
3  -        3     -2      8     -7      3     -5      7      0
3  2        6     -5     10     -6      5     -7      4     -6
3  o2      19     -7     10    -15     10     -5     10     -1
3  w2      28    -17     28    -26     17    -25     17      0
3  3       48    -20     30    -38     26    -24     17      2
o3 -       46    -31     34    -30     29    -38     18      9
o3 2       52    -35     39    -42     24    -35     14      4
o3 o2      91    -24     39    -65     33    -49     25      9
o3 w2     107    -44     49    -58     40    -75     32     13
o3 3      111    -53     62    -83     45    -59     30     15
o3 o3     174    -79     38   -126     58    -65     37     27
w3 -       26      2     25    -22     16     -5     31     20
w3 2       59    -11     39    -43     26    -42     27     14
w3 o2      83    -22     51    -43     12    -59     38     22
w3 w2     115    -47     70    -57     46    -77     43     27
w3 3      119    -48     96    -90     65   -101     40     28
w3 o3     164    -84     78   -105     57    -62     49     33
w3 w3     119    -71     -3   -102     45    -70     44     35
4  -       62    -42     54    -51     56    -49     27     18
4  2       76    -64     73    -66     68    -63     23     18
4  o2     130    -98     95    -88     84    -80     36     24
4  w2     182   -118     97    -96     99   -112     38     29
4  3      164   -227    146   -119    155   -119     43     31
4  o3     192   -369    114   -206    114   -154     91     48
4  w3     180   -415    112   -202    113   -122     91     53
4  4      225   -352    167   -196    173   -168     31     41
o4 -        0      0      0      0      0   -129     48     42
o4 2      -11     13     -1      6     -4   -170     50     44
o4 o2      10      7      5     -2      1   -179     56     49
o4 w2      23      0     17    -12      9   -148     60     52
o4 3       27    -15     22    -20     20   -176     59     54
o4 o3      80    -51     30    -60     28   -114     67     55
o4 w3      68    -49     28    -52     27    -84     72     63
o4 4      112   -176     84    -98     87   -182     64     46
o4 o4       0      0      0      0      0   -230     96     63
"""
THIRD_SHAPE = """
2           5     -2      0     -4      1     -6     -2     -4
o2         40     -6      4    -19     13    -15      6     -1
w2         73      2     34    -36     16    -54     11      5
3          62    -37      5    -40     37    -31      9      4
o3         78    -36     28    -58     15    -12     14      6
w3         75    -46     28    -47     38    -41     14     12
4         112   -176     84    -98     87    -81     13      9
o4          0      0      0      0      0   -120     40     28
"""

# Having the move, in each of the three stances.
TEMPO = (34, 100, 330)

# Added to a move's rating for each of the last two markers that is within two steps of it.
NEAR_RECENT_MARKER = 4
