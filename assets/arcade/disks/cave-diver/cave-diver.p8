pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- cave diver
-- swim up, and keep off the rock

gravity=0.2
stroke=5
diver_x=24
columns=128
-- scores count in all 32 bits of
-- a number, so they do not wrap.
point=0x0.0001

looks={rising=1,falling=2,dead=3}
sounds={stroke=0,crash=1}

function _init()
 cartdata("tauceti_cave_diver")
 best=dget(0)
 dive()
 is_waiting=stat(6)=="wait"
end

function dive()
 diver={y=60,speed=0}
 cave={{ceiling=5,floor=119}}
 grow_cave()
 bubbles={}
 score=0
 is_over=false
 is_best=false
end

function _update()
 if (is_waiting and not btnp(⬆️)) return
 is_waiting=false
 move_bubbles()
 if is_over then
  if (btnp(❎)) dive()
  return
 end
 deli(cave,1)
 deli(cave,1)
 grow_cave()
 move_diver()
 score+=2*point
 if score>best then
  best,is_best=score,true
  dset(0,best)
 end
 if hits_rock() then
  is_over=true
  sfx(sounds.crash)
  blow(12)
 end
end

function _draw()
 cls(1)
 draw_bubbles()
 draw_cave()
 draw_diver()
 print("\^o0ffscore:"..tostr(score,2),2,2,7)
 if (is_waiting) centre("press up to swim",61,7)
 if (is_over) draw_ending()
end
-->8
-- the cave

function wander(height,low,high)
 return mid(low,height+flr(rnd(7))-3,high)
end

function grow_cave()
 while #cave<columns do
  local last=cave[#cave]
  add(cave,{
   ceiling=wander(last.ceiling,3,45),
   floor=wander(last.floor,85,124)
  })
 end
end

function hits_rock()
 for x=diver_x,diver_x+7 do
  local column=cave[x+1]
  if column.ceiling>diver.y
  or column.floor<diver.y+7 then
   return true
  end
 end
 return false
end

function draw_cave()
 for x=0,columns-1 do
  local column=cave[x+1]
  line(x,0,x,column.ceiling,5)
  line(x,column.floor,x,127,5)
 end
end
-->8
-- the diver

function move_diver()
 diver.speed+=gravity
 if btnp(⬆️) then
  diver.speed-=stroke
  sfx(sounds.stroke)
  blow(3)
 end
 diver.y+=diver.speed
end

function draw_diver()
 local look=looks.falling
 if (diver.speed<0) look=looks.rising
 if (is_over) look=looks.dead
 spr(look,diver_x,diver.y)
end

function blow(count)
 for _=1,count do
  add(bubbles,{
   x=diver_x+2+rnd(6),
   y=diver.y+rnd(4),
   lift=0.3+rnd(0.7),
   radius=rnd(1.6)
  })
 end
end

function move_bubbles()
 for bubble in all(bubbles) do
  bubble.x-=is_over and 0 or 2
  bubble.y-=bubble.lift
  if (bubble.y<0) del(bubbles,bubble)
 end
end

function draw_bubbles()
 for bubble in all(bubbles) do
  circ(bubble.x,bubble.y,bubble.radius,12)
 end
end
-->8
-- the ending

function centre(text,y,colour)
 local width=print(text,0,-8)
 print(text,78-width/2,y,colour)
end

function draw_ending()
 rrectfill(38,44,80,49,2,0)
 rrect(38,44,80,49,2,12)
 centre("game over!",49,8)
 centre("your score:"..tostr(score,2),58,7)
 centre(is_best and "a new best!"
  or "best:"..tostr(best,2),65,10)
 centre("press x",76,6)
 centre("to play again",83,6)
end
__gfx__
000000000000aaa0bb0b000000f00f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
00000000000aacc70b04660000900900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
00000000006aaccc00999660b0999a80000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
000000000669aaa0009999a0b4999878000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
00000000069999f0000faaaa04999a88000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
00000000009990000000aaccb0666aa0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
000000000b0400000000acc7b0666000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
00000000bb0b00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
__sfx__
00020000180401d05122051270412b035000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
000700001e670146611b35018350143500f3420f3420f333000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
