% N-Queens with blocked squares, for clingo.
%
%   clingo queens.lp board.lp       one solution of an instance such as: num(1..8). block(1,1).
%   clingo queens.lp -c n=8 0       every solution of the open 8 by 8 board
%
% An answer is queen(Row,Column) for each queen. Rows and columns count from 1.

#defined num/1.
#defined block/2.

% An instance gives the size. Without one, the constant n does.
line(I) :- num(I).
line(1..N) :- size(N).
size(n) :- not num(1).

% Each row has one queen, on a square that is not blocked, and so has each column.
1 { queen(R,C) : line(C), not block(R,C) } 1 :- line(R).
:- line(C), not 1 { queen(R,C) : line(R) } 1.

% A diagonal has at most one queen.
rising(R+C)  :- line(R), line(C).
falling(R-C) :- line(R), line(C).
:- rising(K),  2 { queen(R,K-R) : line(R) }.
:- falling(K), 2 { queen(R,R-K) : line(R) }.

#show queen/2.
